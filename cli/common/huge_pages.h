/* Backs malloc with huge pages, for a short run that touches much fresh memory. */
#pragma once

/* Call it first, before there are threads. It does nothing except with glibc on Linux. */
void bn_use_huge_pages(void);
