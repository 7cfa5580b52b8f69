// The library brings OpenSSL with it, so it is opened only once a broker is set.
#include <dlfcn.h>
#include <mosquitto.h>
#include <mqtt_protocol.h>

#define POND_MOSQUITTO_CALLS(DO) \
    DO(connect_bind_v5) DO(connect_callback_set) DO(destroy) DO(int_option) DO(lib_init) DO(log_callback_set) \
    DO(loop) DO(message_callback_set) DO(new) DO(property_add_int32) DO(property_free_all) DO(publish) \
    DO(reason_string) DO(socket) DO(strerror) DO(subscribe_callback_set) DO(subscribe_v5) DO(tls_set) \
    DO(username_pw_set) DO(want_write) DO(will_set)
#define POND_DECLARE(name) __typeof__(&mosquitto_##name) name;
#define POND_FIND(name) .name = dlsym(library, "mosquitto_" #name),

typedef struct {
    POND_MOSQUITTO_CALLS(POND_DECLARE)
} PondMosquitto;

static inline PondMosquitto pond_mosquitto(void *library) { return (PondMosquitto){POND_MOSQUITTO_CALLS(POND_FIND)}; }
