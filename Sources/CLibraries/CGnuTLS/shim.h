#include <gnutls/crypto.h>
#include <sys/random.h>
