#pragma once

#include "query/mtb.h"

/* A review for a player to read: each move with a bar, each side's losses, and the verdict. */
void put_review(const mtb_review *review);
