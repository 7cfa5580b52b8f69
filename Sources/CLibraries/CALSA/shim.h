#include <alsa/asoundlib.h>

static inline void pond_alsa_ignore(const char *file, int line, const char *function, int code, const char *text, ...) {}

// alsa-lib would write to the journal at every retry. Swift cannot write a handler that takes variable arguments.
static inline void pond_alsa_hush(void) { snd_lib_error_set_handler(pond_alsa_ignore); }
