// How many blocks the calling thread has asked the heap for.
long allocations_on_this_thread(void);
