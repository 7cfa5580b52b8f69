import Touch

extension Recording {
    /// From files in any of the three formats.
    package init(sources: [(name: String, source: any ByteSource)]) throws {
        try self.init(
            files: sources.flatMap { name, source in
                var lines = LineReader(name: name, source: source)
                let format = try RecordingFormat(skippingToStartOf: &lines)
                guard format == .libinput else { return [try RecordingFile(format, lines: lines)] }
                return try LibinputRecord(lines: lines).files()
            })
    }
}
