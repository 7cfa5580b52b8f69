import Glibc

/// Something that went wrong, in words that name the cause and the cure.
package struct Failure: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// The caller's mistake (exit status 2) and not the machine's (1).
    package let isBadInput: Bool

    package init(_ description: String) { (self.description, isBadInput) = (description, false) }
    package init(badInput description: String) { (self.description, isBadInput) = (description, true) }
}

/// A failed system call.
package struct SystemError: Error, Equatable, CustomStringConvertible {
    package let code: CInt

    package init(_ code: CInt = errno) { self.code = code }

    package var isDenial: Bool { code == EACCES || code == EPERM }

    package var description: String {
        let text: String = String(cString: strerror(code))
        return text.prefix(1).lowercased() + text.dropFirst()
    }
}

/// Runs a system call again while a signal interrupts it, and throws what else goes wrong.
@discardableResult package func systemCall<Result: SignedInteger>(_ call: () -> Result) throws(SystemError) -> Result {
    while true {
        let result: Result = call()
        if result >= 0 { return result }
        if errno != EINTR { throw SystemError() }
    }
}
