#include "query/search/fills.h"

#include <stdlib.h>
#include <string.h>

#include "base/aligned.h"
#include "base/random.h"

/* While lists are built, a fill is a word with four bits for each slot. */
static int pick_in(uint64_t fill, int slot)
{
    return (int)(fill >> (4 * slot) & 15);
}

/* Adds a slot that holds `pick`. Later slots and picks move up by one. */
static uint64_t with_slot(uint64_t fill, int slots, int slot, int pick)
{
    uint64_t result = (uint64_t)pick << (4 * slot);
    for (int i = 0; i < slots; i++) {
        int old = pick_in(fill, i);
        result |= (uint64_t)(old + (old >= pick)) << (4 * (i + (i >= slot)));
    }
    return result;
}

/* Repeats pad the last batch. */
static void lay_out(const uint64_t *list, size_t count, int slots, struct batch_of_fills *batch)
{
    for (size_t first = 0; first < count; first += BATCH, batch++) {
        for (int place = slots; place < PLACES; place++)
            memset(batch->rows[place], place, BATCH);
        for (size_t fill = 0; fill < BATCH; fill++) {
            uint64_t picks = list[(first + fill) % count];
            for (int slot = 0; slot < slots; slot++)
                batch->rows[slot][fill] = (uint8_t)pick_in(picks, slot);
        }
    }
}

/* An odd one out is answered by the one before it. */
static int neighbour(int i, int count)
{
    return (i ^ 1) < count ? i ^ 1 : i - 1;
}

/* The middle one is answered by the one after it. */
static int mirror(int i, int count)
{
    return count - 1 - i == i ? i + 1 : count - 1 - i;
}

/* Adds the move that puts `pick` in `slot`, and the rule's reply. */
static uint64_t with_exchange(uint64_t fill, int slots, int slot, int pick, enum reply reply)
{
    int reply_slot = neighbour(slot, slots);
    int reply_pick = (reply == MIRROR ? mirror : neighbour)(pick, slots);
    fill = with_slot(fill, slots - 2, reply_slot - (reply_slot > slot),
                     reply_pick - (reply_pick > pick));
    return with_slot(fill, slots - 1, slot, pick);
}

struct fill_list {
    uint64_t *fills;
    slot_moves *follows; /* by fill: the first moves that it can follow */
    size_t count;
};

static void fill_list_free(struct fill_list list)
{
    free(list.fills);
    free(list.follows);
}

/* Room for so many fills, with none yet. False when out of memory. */
static bool fill_list_init(struct fill_list *list, size_t room)
{
    *list = (struct fill_list){calloc(room, sizeof *list->fills),
                               calloc(room, sizeof *list->follows), 0};
    return list->fills && list->follows;
}

/* The entry of a hash table that holds the fill's place in `fills`, or the empty one where that
 * belongs. Places count from 1, and the table always has an empty entry. */
static uint32_t *place_of_fill(uint32_t *table, size_t room, const uint64_t *fills, uint64_t fill)
{
    size_t at = (scramble(fill) >> 32) * room >> 32;
    while (table[at] && fills[table[at]] != fill)
        at = (at + 1) % room;
    return &table[at];
}

/* Lists a pairing's fills, given those of two slots fewer. Every fill is a first move, its reply,
 * and a shorter fill of what is left. Several first moves lead to the same fill, so a hash table
 * merges the repeats. The list is written in that table's order, which shuffles it: each batch is
 * then a fair sample, and a proof that will fail does so early. */
static bool extend(const struct fill_list *shorter, int slots, enum reply reply,
                   struct fill_list *list)
{
    size_t room = shorter->count * (size_t)(slots * slots) + 1;
    uint32_t *table = calloc(room, sizeof *table);
    struct fill_list found;
    bool ready = fill_list_init(&found, room) && table;
    for (int slot = 0; ready && slot < slots; slot++) {
        for (int pick = 0; pick < slots; pick++) {
            for (size_t i = 0; i < shorter->count; i++) {
                uint64_t fill = with_exchange(shorter->fills[i], slots, slot, pick, reply);
                uint32_t *place = place_of_fill(table, room, found.fills, fill);
                if (!*place)
                    *place = (uint32_t)++found.count;
                found.fills[*place] = fill;
                found.follows[*place] |= (slot_moves)1 << (slot * slots + pick);
            }
        }
    }
    ready = fill_list_init(list, found.count + 1) && ready;
    for (size_t at = 0; ready && at < room; at++) {
        if (table[at]) {
            list->fills[list->count] = found.fills[table[at]];
            list->follows[list->count++] = found.follows[table[at]];
        }
    }
    fill_list_free(found);
    free(table);
    return ready;
}

/* For the 64 moves from `first` on. NULL when out of memory. */
static struct follows *follows_new(const struct fill_list *list, size_t batches, int first)
{
    struct follows *follows = aligned_new(batches * sizeof *follows);
    if (!follows)
        return NULL;
    memset(follows, 0, batches * sizeof *follows);
    for (size_t fill = 0; fill < list->count; fill++) {
        uint8_t *by_move = follows[fill / BATCH].fills[fill % BATCH / 8];
        for (uint64_t moves = (uint64_t)(list->follows[fill] >> first); moves; moves &= moves - 1)
            by_move[__builtin_ctzll(moves)] |= (uint8_t)(1U << fill % 8);
    }
    return follows;
}

bool pairing_init(struct pairing *pairing, int slots, enum reply reply)
{
    struct fill_list list;
    bool ready = fill_list_init(&list, 1);
    list.count = 1; /* no slot, or one, has just the fill 0 */
    for (int n = slots % 2 + 2; ready && n <= slots; n += 2) {
        struct fill_list shorter = list;
        ready = extend(&shorter, n, reply, &list);
        fill_list_free(shorter);
    }
    *pairing = (struct pairing){.batches = (list.count + BATCH - 1) / BATCH};
    ready = ready && (pairing->fills = aligned_new(pairing->batches * sizeof *pairing->fills));
    ready = ready && (pairing->follows[0] = follows_new(&list, pairing->batches, 0));
    if (slots * slots > BATCH)
        ready = ready && (pairing->follows[1] = follows_new(&list, pairing->batches, BATCH));
    if (ready)
        lay_out(list.fills, list.count, slots, pairing->fills);
    else
        pairing_free(pairing);
    fill_list_free(list);
    return ready;
}

void pairing_free(struct pairing *pairing)
{
    aligned_free(pairing->fills);
    aligned_free(pairing->follows[0]);
    aligned_free(pairing->follows[1]);
    *pairing = (struct pairing){0};
}

/* The fills of one parity. Giving slot 0 the pick p takes p swaps. */
static size_t list_permutations(int slots, int parity, uint64_t *list)
{
    if (slots == 1) {
        list[0] = 0;
        return parity == 0;
    }
    size_t count = 0;
    for (int pick = 0; pick < slots; pick++) {
        size_t end = count + list_permutations(slots - 1, (parity + pick) % 2, list + count);
        for (; count < end; count++)
            list[count] = with_slot(list[count], slots - 1, 0, pick);
    }
    return count;
}

/* Any two placements of a fill are a move and an answer that leave it. */
static void add_answers(uint64_t fill, uint8_t answers[2][ENDGAME_MOVE_BYTES])
{
    for (int slot = 0; slot < ENDGAME_EMPTIES; slot++) {
        int pick = pick_in(fill, slot);
        for (int other = 0; other < ENDGAME_EMPTIES - 1; other++) {
            int other_pick = pick_in(fill, other + (other >= slot));
            int answer = other * 4 + other_pick - (other_pick > pick);
            answers[answer / 8][slot * ENDGAME_EMPTIES + pick] |= (uint8_t)(1 << answer % 8);
        }
    }
}

void endgame_init(struct endgame *endgame)
{
    uint64_t list[BATCH];
    size_t count = list_permutations(ENDGAME_EMPTIES, 0, list);
    lay_out(list, count, ENDGAME_EMPTIES, &endgame->fills[0]);
    endgame->fills[1] = endgame->fills[0];
    memcpy(endgame->fills[1].rows[0], endgame->fills[0].rows[1], BATCH);
    memcpy(endgame->fills[1].rows[1], endgame->fills[0].rows[0], BATCH);
    for (size_t first = 0; first < count; first += 4) {
        uint8_t(*sets)[2][ENDGAME_MOVE_BYTES] = endgame->answers[first / 4];
        memset(sets[0], 0, sizeof *sets);
        for (unsigned set = 1; set < 16; set++) {
            memcpy(sets[set], sets[set & (set - 1)], sizeof *sets);
            add_answers(list[first + __builtin_ctz(set)], sets[set]);
        }
    }
}
