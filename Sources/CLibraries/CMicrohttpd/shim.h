// Swift cannot call the functions that take any number of arguments, so those calls are made here.
#include <malloc.h>
#include <microhttpd.h>

// Swift names the cases of these enumerations differently from one version of the library to the next.
static const enum MHD_Result pond_http_yes = MHD_YES;
static const enum MHD_Result pond_http_no = MHD_NO;
static const enum MHD_ValueKind pond_http_header = MHD_HEADER_KIND;
static const enum MHD_ResponseMemoryMode pond_http_copy = MHD_RESPMEM_MUST_COPY;
static const enum MHD_ConnectionNotificationCode pond_http_opened = MHD_CONNECTION_NOTIFY_STARTED;

static inline void pond_http_hang_up(int socket) { shutdown(socket, SHUT_RDWR); }

/// A server that has no thread of its own. It takes over `listener`.
static inline struct MHD_Daemon *pond_http_start(
    int listener, unsigned connection_limit, size_t head_limit, MHD_AccessHandlerCallback on_request,
    MHD_NotifyConnectionCallback on_connection, MHD_RequestCompletedCallback on_completion, void *context
) {
    // Left to itself, glibc keeps a freed block as large as a photo for good.
    mallopt(M_MMAP_THRESHOLD, 512 * 1024);
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, context,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, head_limit, MHD_OPTION_NOTIFY_CONNECTION, on_connection, context,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, context, MHD_OPTION_END);
}

/// Readable while the server has something to do.
static inline int pond_http_descriptor(struct MHD_Daemon *server) {
    return MHD_get_daemon_info(server, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

static inline int pond_http_socket(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
