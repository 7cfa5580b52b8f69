// Preloaded into the daemon: counts heap allocations in a file that a test can read while it runs.
#include <fcntl.h>
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);

static long early, *count = &early;

__attribute__((constructor)) static void share_count(void) {
    int file = open("/run/pond/allocations", O_RDWR | O_CREAT, 0644);
    if (file < 0 || ftruncate(file, sizeof *count)) return;
    count = mmap(0, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

static void *counted(void *memory) {
    __atomic_add_fetch(count, 1, __ATOMIC_RELAXED);
    return memory;
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t items, size_t size) { return counted(__libc_calloc(items, size)); }
void *realloc(void *old, size_t size) { return counted(__libc_realloc(old, size)); }
void *aligned_alloc(size_t alignment, size_t size) { return counted(__libc_memalign(alignment, size)); }
int posix_memalign(void **memory, size_t alignment, size_t size) { return !(*memory = aligned_alloc(alignment, size)); }
