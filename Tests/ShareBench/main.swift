import Scenes

// Scripts/bench-share runs this, with the broker's port and what to measure.

let port: Int = Int(CommandLine.arguments[1]) ?? 0
switch CommandLine.arguments[2] {
case "delay":
    print(
        "| screens | reports a second | median ms | p99 ms | touches delivered | messages/s in | kB/s in | kB/s out |")
    print("|---|---|---|---|---|---|---|---|")
    for (screens, rate) in [(2, 60), (16, 60), (16, 120)] {
        try measureDelay(port: port, screenCount: screens, rate: rate)
    }
case "flood":
    print("| scene | " + Crowd.allCases.map(\.rawValue).joined(separator: " | ") + " |")
    print("|---|---|---|---|")
    for scene in SceneList.all {
        let cells: [String] = try Crowd.allCases.map { try measureFrames(port: port, scene: scene.name, crowd: $0) }
        print("| `\(scene.name)` | " + cells.joined(separator: " | ") + " |")
    }
default:
    print("ShareBench measures 'delay' or 'flood'.")
}
