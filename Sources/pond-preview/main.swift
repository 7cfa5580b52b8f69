import Appliance
import Glibc
import System
import Touch

// The exit status is 0 done, 1 no window, 2 wrong call or bad input.
do {
    let words: [String] = Array(CommandLine.arguments.dropFirst())
    if words.contains("--help") || words.contains("-h") {
        print(Wishes.help)
    } else if words == ["--version"] {
        print("pond-preview \(pondVersion)")
    } else {
        try Preview(Wishes(words)).run()
    }
} catch {
    Log.say("\(error)")
    exit(error is RecordingError || (error as? Failure)?.isBadInput == true ? 2 : 1)
}
