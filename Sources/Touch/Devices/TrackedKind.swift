/// What a tracker can tell of: TUIO's three profiles.
package enum TrackedKind: String, CaseIterable, Sendable {
    case cursors
    case blobs
    case objects
}
