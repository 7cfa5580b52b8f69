import Foundation

/// The project's root, for tests that read its files.
package let projectRoot: String = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized.path

/// A folder that is removed when the test lets go of it.
package final class ScratchFolder {
    package let path: String = NSTemporaryDirectory() + "pond-" + UUID().uuidString

    package init() throws { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    /// Returns the file's path.
    @discardableResult package func write(_ name: String, bytes: [UInt8]) throws -> String {
        let file: URL = URL(fileURLWithPath: path + "/" + name)
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: file)
        return file.path
    }

    @discardableResult package func write(_ name: String, _ text: String) throws -> String {
        try write(name, bytes: Array(text.utf8))
    }
}

/// One run of the `pond` that was built beside the tests.
package struct PondRun {
    package static let executable: String = URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath()
        .deletingLastPathComponent().appendingPathComponent("pond").path

    package let status: Int32
    package let bytes: [UInt8]
    package let errors: String

    package var output: String { String(decoding: bytes, as: UTF8.self) }

    package init(_ arguments: String...) throws { try self.init(arguments) }

    package init(_ arguments: [String]) throws {
        let folder: ScratchFolder = try ScratchFolder()
        let (outputPath, errorPath): (String, String) = (try folder.write("out", ""), try folder.write("err", ""))
        let process: Process = Process()
        process.executableURL = URL(fileURLWithPath: Self.executable)
        process.arguments = arguments
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = FileHandle(forWritingAtPath: outputPath)
        process.standardError = FileHandle(forWritingAtPath: errorPath)
        try process.run()
        process.waitUntilExit()
        status = process.terminationReason == .exit ? process.terminationStatus : -process.terminationStatus
        bytes = Array(try Data(contentsOf: URL(fileURLWithPath: outputPath)))
        errors = String(decoding: try Data(contentsOf: URL(fileURLWithPath: errorPath)), as: UTF8.self)
        withExtendedLifetime(folder) {}
    }
}
