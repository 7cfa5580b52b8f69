import Config
import Engine
import Raster
import Scenes
import System
import Touch

/// Gives the next button that is pressed that role, for good.
struct LearnSwitch: Action {
    var role: SwitchRole = SwitchRole()
}

/// Fixes what a switch does, by having it pressed.
final class SwitchService: Service {
    private static let patience: Interval = .seconds(60)
    private static let swatches: [UInt32] = [0xFF4545, 0xFF9F1C, 0xFFE03D, 0x3DD66B, 0x2E9BFF, 0xB467FF]

    private let context: ServiceContext
    private var lesson: (reply: Reply, deadline: Instant)?
    /// The latest one's place in the lists.
    private var learned: Int = 0

    init(_ context: ServiceContext) {
        self.context = context
        let actions = context.actions
        actions.register(LearnSwitch.self, for: .visitor) { [unowned self] in try begin($0, reply: $1) }
        actions.offer(LearnSwitch(), named: "learn-switch", Words("Set up a switch"), in: [.page])
        actions.menuButtons.append((.menu, { [unowned self] in $0.button(Words("Switches"), press: ask) }))
        // The words are the role, as the first entry of each list would spell it.
        actions.requests["switch"] = { words, caller in
            let values = try words.map(Catalog.read(assignment:)).compactMap { try Catalog.setting(for: $0)?.read($1) }
            caller.ask(LearnSwitch(role: Settings(values: values).role(ofSwitch: 0)))
        }
    }

    var nextWake: Instant? { lesson?.deadline }

    func attend(to snapshot: Snapshot, at now: Instant) {
        guard let (reply, deadline) = lesson, now >= deadline else { return }
        stop()
        reply.fail(Failure(Words("No switch was pressed for a minute. Check its plug, and try again.")))
    }

    func stop() {
        lesson = nil
        context.foreground.onSwitch = nil
        context.foreground.remark = nil
    }

    private func begin(_ action: LearnSwitch, reply: Reply) throws {
        guard lesson == nil else {
            throw Failure(Words("The wall is asking for a switch already. Press that one first."))
        }
        let now = context.hardware.now
        let request = Words("Press the switch now.")
        lesson = (reply, now + Self.patience)
        if !context.store.settings[SwitchSettings.enabled] {
            context.actions.ask(Change.set(SwitchSettings.enabled, to: true), as: reply.role)
        }
        if context.foreground.menu == nil {
            context.foreground.remark = NoticeText(request, during: now..<now + Self.patience)
        }
        context.foreground.onSwitch = { [weak self] in self?.fix($0, as: action.role, reply: reply) }
        reply.onCancel = { [weak self] in self?.stop() }
        reply.progress(Answer(request, remarks: ["press the switch now"]))
    }

    private func fix(_ button: SwitchName, as role: SwitchRole, reply: Reply) {
        stop()
        guard let (number, values) = context.store.settings.fixing(button, as: role) else {
            let words = Words(
                "{limit} switches are fixed already. Forget them, and start again.",
                ["limit": SwitchSettings.buttonLimit])
            return reply.fail(Failure(words))
        }
        learned = number
        context.actions.ask(Change.set(values), as: reply.role) { news in
            guard case .done(let saved) = news else { return reply.end(with: news) }
            let words = Words("That is switch {number}.", ["number": number + 1])
            reply.finish(Answer(words, output: ["switch \(number + 1) is fixed"], remarks: saved.remarks))
        }
    }

    private func ask(in menu: OpenMenu) {
        menu.show { menu in
            let forget = menu.button(Words("Forget all switches")) { $0.ask(Change.set(SwitchSettings.forgetting)) }
            let buttons = menu.settings[SwitchSettings.buttons] == nil ? [] : [forget]
            let section = MenuSection(
                Words("Press the switch that you want to set up"), columns: 1, narrowest: 200, buttons)
            return MenuPage([section], footer: menu.footer, patience: Self.patience)
        }
        menu.pending = context.actions.ask(LearnSwitch(), as: menu.role) { [unowned self, weak menu] news in
            if case .done = news { menu?.show { [unowned self, learned] in page(ofSwitch: learned, in: $0) } }
            guard case .failed(let failure) = news else { return }
            menu?.close()
            failure.words.map(context.remark)
        }
    }

    private func page(ofSwitch number: Int, in menu: OpenMenu) -> MenuPage {
        let settings = menu.settings
        let role = settings.role(ofSwitch: number)
        func button(_ words: Words, _ wish: SwitchRole, isChosen: Bool) -> MenuButton {
            let values = settings[SwitchSettings.buttons]?.dropFirst(number).first.flatMap {
                settings.fixing($0, as: wish)
            }?.values
            return MenuButton(words, isChosen: isChosen, swatch: wish.color) { [weak menu] in
                menu?.ask(Change.set(values ?? []))
            }
        }
        let colors = Self.swatches.map(Color.init(rgb:)).map {
            button(Words(verbatim: $0.hex), SwitchRole(color: $0), isChosen: role.color?.rgb == $0.rgb)
        }
        let places = zip(
            [Words("Left"), Words("Top"), Words("Middle"), Words("Bottom"), Words("Right")], SwitchPlace.named
        ).map {
            button($0, SwitchRole(place: $1.place), isChosen: role.place == $1.place)
        }
        let actions = zip([Words("Ripple"), Words("Path"), Words("Burst"), Words("Next scene")], SwitchAction.allCases)
            .map {
                button($0, SwitchRole(action: $1), isChosen: role.action ?? .path == $1)
            }
        let modes = zip([Words("While held"), Words("Timed"), Words("On and off")], SwitchMode.allCases).map {
            button($0, SwitchRole(mode: $1), isChosen: role.mode ?? settings[SwitchSettings.mode] == $1)
        }
        let sections = [
            MenuSection(Words("Colour of switch {number}", ["number": number + 1]), columns: 6, narrowest: 58, colors),
            MenuSection(Words("Place"), columns: 5, narrowest: 92, isFixed: true, places),
            MenuSection(Words("What it makes"), columns: 4, narrowest: 124, actions),
            MenuSection(Words("How long it works"), columns: 3, narrowest: 120, modes),
        ]
        let footer = [menu.button(Words("Another switch"), press: ask), menu.closeButton]
        return MenuPage(sections, footer: footer, patience: Self.patience)
    }
}
