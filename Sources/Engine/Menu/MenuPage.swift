import Raster
import System
import Touch

package struct MenuButton {
    /// All of it that is seen.
    package struct Face: Equatable, Sendable {
        package let words: Words
        package let isChosen: Bool
        /// Shown in place of the words.
        let swatch: Color?
        /// Stands above the words.
        package var film: Film?
        package var frame: PixelRect = PixelRect(x: 0..<0, y: 0..<0)
    }

    package var face: Face
    /// Nil for the one that turns to the next sheet.
    let press: (() -> Void)?

    package init(_ words: Words, isChosen: Bool = false, swatch: Color? = nil, press: (() -> Void)?) {
        face = Face(words: words, isChosen: isChosen, swatch: swatch)
        self.press = press
    }
}

package struct MenuSection {
    let heading: Words?
    /// The most in a row, and the least width of each, in the layout's units.
    let columns: Int
    let narrowest: Float
    /// Whether a short row's buttons keep the width of a full row's.
    let isGrid: Bool
    let buttons: [MenuButton]
    /// That of each row, in ordinary rows.
    package var height: Float = 1
    /// Digits, arrows and places run from the left in every language.
    let isFixed: Bool

    package init(
        _ heading: Words?, columns: Int, narrowest: Float, isGrid: Bool = false, isFixed: Bool = false,
        _ buttons: [MenuButton]
    ) {
        self.isFixed = isFixed
        self.heading = heading
        self.columns = columns
        self.narrowest = narrowest
        self.isGrid = isGrid
        self.buttons = buttons
    }
}

package struct MenuPage {
    /// A page that has these is a card: narrower, and in the middle of the screen.
    package var head: (title: Words, text: Words)?
    package var target: MenuTarget?
    let sections: [MenuSection]
    /// What is on every sheet of it.
    package var footer: [MenuButton]
    /// How long it stays open without a touch.
    let patience: Interval
    /// Another number is another page, which starts at its first sheet.
    package var number: Int = 0

    package init(_ sections: [MenuSection], footer: [MenuButton], patience: Interval = .seconds(20)) {
        self.sections = sections
        self.footer = footer
        self.patience = patience
    }
}
