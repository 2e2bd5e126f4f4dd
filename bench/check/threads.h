/* The same work on several threads. */
#pragma once

/* `jobs`, or for 0, the number of cores that this process may use. */
int thread_count(int jobs);

/* Returns when all have finished. The caller is one of the threads, and works alone if no other starts. */
void run_on_threads(int threads, void (*work)(void *shared), void *shared);
