#pragma once

/* Seconds since some fixed moment. Each system has its own. */
double clock_seconds(void);
