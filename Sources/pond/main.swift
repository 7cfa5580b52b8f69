import Glibc

// A closed pipe then shows as EPIPE, which ends a command quietly and leaves the daemon running.
signal(SIGPIPE, SIG_IGN)
exit(Program.run(Array(CommandLine.arguments.dropFirst())))
