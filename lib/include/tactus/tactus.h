/* Tactus for C99 and for every language that can call C. Link `Tactus::c`.
 *
 * - Times are seconds. A `position` is in the song; `now`, `stamp`, `time` of a frame and `due` are on the
 *   clock of `tactus_now`. Text is UTF-8. Flags are 0 or 1.
 * - A call that fails changes nothing but a handle that it was to make, which becomes null.
 * - A struct that is passed with its size may gain fields at its end. Pass `sizeof`, and a program works with
 *   every later library. An earlier library gives 0 for the fields that it lacks, and refuses options that it
 *   lacks unless they are 0. Other structs never change. Ignore constants that you do not know.
 * - Use a handle from one thread at a time. Handles may be destroyed in any order, and null ones too. */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include <tactus/c/beat_judge.h>
#include <tactus/c/chart.h>
#include <tactus/c/client.h>
#include <tactus/c/judge.h>
#include <tactus/c/motion.h>
#include <tactus/c/result.h>

#endif
