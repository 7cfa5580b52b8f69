// SDL would otherwise bring in every intrinsics header, which Swift cannot import without the CPU's flags.
#define SDL_DISABLE_IMMINTRIN_H
#define SDL_DISABLE_ARM_NEON_H
#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>

// Swift does not import macros that call macros.
static const int pond_window_centered = SDL_WINDOWPOS_CENTERED;
