import Tools

enum StatusCommand: Subcommand {
    static let name: String = "status"
    static let usage: String = "[--json] [--socket PATH]"
    static let summary: String = "Says what the running pond is doing, and how well."
    static let example: String = "sudo pond status --json"
    static let options: [Option] = [.json, .socket]

    static func run(_ arguments: Arguments) throws {
        _ = try arguments.operands(atMost: 0)
        try arguments.askDaemon(arguments.has(.json) ? ["status", "json"] : ["status"])
    }
}
