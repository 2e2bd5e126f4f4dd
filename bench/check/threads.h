/* The same work on several threads. */
#pragma once

/* `jobs`, or for 0, the number of cores that this process may use. */
int thread_count(int jobs);

/* Returns when all have finished. This thread is one of them, and alone if no other will start. */
void run_on_threads(int threads, void (*work)(void *shared), void *shared);
