import Glibc
import Tools

// A closed pipe then shows as EPIPE, which ends a command quietly and leaves the daemon running.
signal(SIGPIPE, SIG_IGN)
exit(Exit.status { try Program.dispatch(Array(CommandLine.arguments.dropFirst())) })
