import Glibc
import System
import Testing
import Touch

@Test func finishingWorkFromAnotherHandlerDoesNotStallTheLoop() throws {
    let loop: EventLoop = try EventLoop()
    let (first, second): (BackgroundThread, BackgroundThread) = (
        try BackgroundThread(loop: loop), try BackgroundThread(loop: loop)
    )
    var finished: [String] = []
    first.run {
    } then: {
        second.finishAll()
        // It is still running when the loop comes to the bell that `finishAll` has answered.
        second.run({ usleep(300_000) }, then: { _ in finished.append("slow") })
    }
    usleep(100_000)
    second.run({}, then: { finished.append("quick") })
    usleep(100_000)
    while finished.isEmpty { loop.wait(until: .now + .seconds(1)) }
    #expect(finished == ["quick"])
    for work in [first, second] { work.finishAll() }
    #expect(finished == ["quick", "slow"])
}
