/// All that is wrong now, kept apart so that each turn of the loop can compare it without allocating.
struct Problems: Equatable {
    var settings: [String] = []
    var scene: [String] = []
    var display: [String] = []
    var input: [String] = []
    var backlight: [String] = []
    var network: [String] = []

    /// The settings come first, since the screen shows only one.
    var all: [String] { settings + scene + display + input + backlight + network }
    /// The display and the input log their own, as they find them.
    var unlogged: [String] { settings + scene + backlight + network }
}
