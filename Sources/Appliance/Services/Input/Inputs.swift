import Config
import Devices
import Raster
import Scenes
import System
import Touch

/// The live input devices: opened as they appear, decoded, and closed as they go.
package final class Inputs {
    private final class Source {
        var facts: InputFacts
        var device: InputDevice?
        var watch: EventLoop.Watch?
        var kind: TouchKind?
        var decoder: TouchDecoder?

        init(facts: InputFacts, device: InputDevice?) { (self.facts, self.device) = (facts, device) }
    }

    package var onTouch: (Touch, DeviceIdentity) -> Void = { _, _ in }
    package var onPointer: (Fraction) -> Void = { _ in }
    /// Every event of the devices that make touches or are `wanted`, and whether its device makes touches.
    package var onEvent: (InputEvent, InputFacts, Bool) -> Void = { _, _, _ in }
    /// A device that was in use has gone.
    package var onRemoval: (InputFacts) -> Void = { _ in }
    /// Which devices to read besides those that make touches.
    package var wanted: (DeviceDescription) -> Bool = { _ in false }
    package private(set) var problems: [String] = []

    private let loop: EventLoop
    private var configuration: Configuration
    private var rotation: Rotation?
    private var sources: [Source] = []
    private var contacts: Contacts = Contacts()
    private var hotplug: Hotplug?
    private var log: FaultLog = FaultLog()

    /// Nothing is opened until `configure`.
    package init(loop: EventLoop, configuration: Configuration) {
        (self.loop, self.configuration) = (loop, configuration)
        hotplug = Hotplug(subsystems: ["input"], loop: loop) { [unowned self] in rescan() }
    }

    package var all: [InputFacts] { sources.map(\.facts) }

    /// The devices that make touches.
    package var inUse: [(facts: InputFacts, kind: TouchKind)] {
        sources.compactMap { source in source.kind.map { (source.facts, $0) } }
    }

    /// With no `rotation`, touches are the panel's own, uncorrected, as calibration needs them.
    package func configure(_ configuration: Configuration, rotation: Rotation?) {
        (self.configuration, self.rotation) = (configuration, rotation)
        rescan()
    }

    /// Lifts every finger.
    package func closeAll() { sources.forEach(close) }

    private func rescan() {
        let nodes: [UdevDevice] = InputFacts.nodes
        for source in sources where !nodes.contains(where: { $0.systemPath == source.facts.udev.systemPath }) {
            close(source)
        }
        // Closing a device takes the kernel a frame or two, so one that is known is not opened to look again.
        sources = nodes.map { node in
            if let known = sources.first(where: { $0.facts.udev.systemPath == node.systemPath && $0.facts.error == nil }
            ) {
                known.facts = InputFacts(node, device: known.facts.device)
                return known
            }
            let opened: Result<InputDevice, SystemError> = InputFacts.open(node)
            return Source(facts: InputFacts(node, opened: opened), device: try? opened.get())
        }
        for (source, verdict) in zip(sources, InputFacts.verdicts(on: all, settings: configuration.settings)) {
            assign(verdict, to: source)
        }
        findProblems()
    }

    private func findProblems() {
        problems =
            sources.flatMap { $0.decoder?.survey.problems(of: $0.facts.identity) ?? [] }
            + InputFacts.problems(with: all, settings: configuration.settings)
        for problem in problems { log.say(problem) }
    }

    private func assign(_ verdict: Verdict, to source: Source) {
        guard let description = source.facts.description, verdict.kind != nil || wanted(description) else {
            return close(source)
        }
        if source.device == nil { source.device = try? InputFacts.open(source.facts.udev).get() }
        guard let device = source.device else { return }
        if source.watch == nil {
            source.watch = loop.watch(device.descriptor) { [unowned self, weak source] in source.map(read) }
        }
        let isNew: Bool = source.kind != verdict.kind
        if isNew {
            lift(source)
            source.kind = verdict.kind
            source.decoder = verdict.kind.map { TouchDecoder(device: description, kind: $0) }
            if verdict.kind != nil { log.say("using \(description.identity.name.quoted): \(verdict.reason)") }
        }
        let udevMatrix: TouchMatrix? = source.facts.udevMatrix
        source.decoder?.matrix =
            rotation.map { configuration.matrix(for: description.identity, fromUdev: udevMatrix, rotation: $0) }
            ?? .identity
        if isNew { for event in device.currentState() { handle(event, from: source) } }
    }

    private func read(_ source: Source) {
        if source.device?.readEvents({ handle($0, from: source) }) != true { close(source) }
    }

    private func handle(_ event: InputEvent, from source: Source) {
        onEvent(event, source.facts, source.kind != nil)
        source.decoder?.receive(event, into: &contacts)
        if source.decoder?.takeNews() == true { findProblems() }
        if source.kind == .mouse, event.code == .report, let pointer = source.decoder?.pointer { onPointer(pointer) }
        deliver(from: source)
    }

    private func deliver(from source: Source) {
        guard !contacts.touches.isEmpty, let identity = source.facts.description?.identity else { return }
        for touch in contacts.touches { onTouch(touch, identity) }
        contacts.touches.removeAll(keepingCapacity: true)
    }

    private func lift(_ source: Source) {
        source.decoder?.endAll(at: .now, into: &contacts)
        deliver(from: source)
    }

    private func close(_ source: Source) {
        lift(source)
        if source.watch != nil { onRemoval(source.facts) }
        (source.watch, source.device, source.decoder, source.kind) = (nil, nil, nil, nil)
    }
}
