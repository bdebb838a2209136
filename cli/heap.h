#pragma once

/* Readies the C library's heap for a short run that fills much fresh memory. Call it first, before
 * there are threads. It does nothing where the system has no such settings. */
void bn_prepare_heap(void);
