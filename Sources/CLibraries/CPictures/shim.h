// Libraries that are opened when a picture or a backup first needs them, so that a wall with none pays no memory for them.
#include <dlfcn.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A function of an open library, with the type that its header gives it. A soname promises that it is there.
#define POND_CALL(library, name) ((__typeof__(&name))dlsym(library, #name))

// Left to itself, glibc keeps freed blocks as large as a picture, and keeps them for each thread.
static inline void pond_return_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 512 * 1024);
    malloc_trim(0);
}

#include "archives.h"
#include "color.h"
#include "heif.h"
#include "text.h"
#include "webp.h"
