/* Starting threads on processors of their own.
 *
 * Linux often starts a thread beside its creator, and moves it only after some milliseconds, which is as long
 * as a whole batch of quick queries. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* As pthread_create. With glibc, it starts on the `nth` allowed processor after the caller's, and may move
 * on. */
bool gb_start_thread_apart(pthread_t *thread, size_t nth, void *(*work)(void *), void *argument);
