import Raster
import Support
import Testing
import Touch

private func wall(_ setting: String, felt: @escaping (Touch) -> Void) throws -> VirtualWall {
    let wall = try VirtualWall(
        [setting, "display.max_fps=5", "ripples.lifetime=1"], size: PixelSize(width: 800, height: 480))
    wall.run(for: 0)
    wall.probe.onOwnTouch = { touch, _ in felt(touch) }
    return wall
}

@Test func aRestingArmFallsSilentWhileTheOtherHandPlays() throws {
    var felt: [Touch] = []
    let wall = try wall("hands.ignore_arm=on") { felt.append($0) }
    let arm = wall.press(x: 0.2, y: 0.8)
    wall.run(for: 2)
    #expect(felt.map(\.phase) == [.began, .ended])
    felt = []
    for step in 0..<20 {
        wall.send(.moved, id: arm, x: 0.2 + 0.01 * Double(step % 2), y: 0.8)
        wall.tap(x: 0.25, y: 0.85)
        wall.tap(x: 0.7, y: 0.3)
        wall.run(for: 0.3)
    }
    #expect(felt.count == 40 && felt.allSatisfy { $0.position.x == 0.7 })
    wall.run(for: 3)
    #expect(wall.nextWake == nil)
    wall.send(.moved, id: arm, x: 0.5, y: 0.8)
    #expect(felt.last?.phase == .began && felt.last?.position.x == 0.5)
}

@Test func aSmallTouchGetsALargeAnswerAndAStrokeItsOwn() throws {
    var felt: [Touch] = []
    let wall = try wall("hands.enlarge=on") { felt.append($0) }
    wall.tap()
    wall.run(for: 4)
    let reaches = felt.map {
        Fraction(x: 800 * $0.position.x, y: 480 * $0.position.y).distance(to: Fraction(x: 400, y: 240))
    }
    #expect(reaches.max() ?? 0 > 120 && felt.last?.phase == .ended && wall.nextWake == nil)
    felt = []
    let finger = wall.press()
    wall.send(.moved, id: finger, x: 0.7)
    wall.send(.ended, id: finger, x: 0.7)
    wall.run(for: 4)
    #expect(felt.map(\.phase) == [.began, .moved, .ended])
}
