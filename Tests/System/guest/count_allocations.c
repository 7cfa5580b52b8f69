// Preloaded into the daemon: counts heap allocations, and the bytes still held, in a file that a test can read.
#include <fcntl.h>
#include <malloc.h>
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);
void __libc_free(void *);

static struct { long allocations, blocks, bytes; } early, *count = &early;

__attribute__((constructor)) static void share_count(void) {
    int file = open("/run/pond/allocations", O_RDWR | O_CREAT, 0644);
    if (file < 0 || ftruncate(file, sizeof *count)) return;
    count = mmap(0, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    *count = early;
    close(file);
}

static void *held(void *memory, long change) {
    if (!memory) return memory;
    __atomic_add_fetch(&count->blocks, change, __ATOMIC_RELAXED);
    __atomic_add_fetch(&count->bytes, change * (long)malloc_usable_size(memory), __ATOMIC_RELAXED);
    return memory;
}

static void *counted(void *memory) {
    __atomic_add_fetch(&count->allocations, 1, __ATOMIC_RELAXED);
    return held(memory, 1);
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t items, size_t size) { return counted(__libc_calloc(items, size)); }
void *realloc(void *old, size_t size) { return counted(__libc_realloc(held(old, -1), size)); }
void *aligned_alloc(size_t alignment, size_t size) { return counted(__libc_memalign(alignment, size)); }
int posix_memalign(void **memory, size_t alignment, size_t size) { return !(*memory = aligned_alloc(alignment, size)); }
void free(void *memory) { __libc_free(held(memory, -1)); }
