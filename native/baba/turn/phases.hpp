// The phases of a turn. order.cpp puts them in order; each comment names the file that has them.
#pragma once

#include "baba/turn/turn.hpp"

namespace puzzlehand::baba {

// order.cpp
void begin_level(Turn& turn);
void play_turn(Turn& turn, Input input);

// parse.cpp
void parse(Turn& turn);
void read_until_settled(Turn& turn);
void read_rules(Turn& turn);

// status.cpp
void sample_flags(Turn& turn);
void sample_words(Turn& turn);
void sample_hidden(Turn& turn);
void apply_directions(Turn& turn);
void turn_level(Turn& turn);
void settle_newcomer(Turn& turn, Slot slot);

// ../movement/players.cpp
void move_players(Turn& turn, Input input);

// camera.cpp
void queue_for_camera(Turn& turn);
void offer_camera(Turn& turn, Slot newcomer);
Slot camera_holder(Turn& turn);
void pass_camera_on(Turn& turn);

// ../movement/others.cpp
void move_others(Turn& turn);

// transform.cpp
void transform(Turn& turn);

// follow.cpp
void follow(Turn& turn);

// back.cpp
void remember_start_of_turn(Turn& turn);
void go_back(Turn& turn);
void record_footprints(Turn& turn);

// teleport.cpp
void teleport(Turn& turn);

// riders.cpp
void turn_riders(Turn& turn);

// cursor.cpp
void mount_cursors(Turn& turn);
void move_cursors(Turn& turn, Input input);
void carry_cursors(Turn& turn);

// tidy.cpp
void tidy(Turn& turn);

// fall.cpp
void fall(Turn& turn, bool is_second);

// empty_effects.cpp
void apply_empty_effects(Turn& turn);

// level_effects.cpp
void apply_level_effects(Turn& turn);

// level_transform.cpp
void transform_level(Turn& turn, const RuleSet& noted);

// contacts.cpp
void resolve_contacts(Turn& turn);

// hold.cpp
void hold(Turn& turn);

// growth.cpp
void spread_more(Turn& turn);
void make_units(Turn& turn);

// The arrow that an input presses, for either player; kNoDirection for a wait.
constexpr Direction direction_of(Input input) {
  return static_cast<Direction>(static_cast<int>(input) % static_cast<int>(Input::kRight2));
}

}  // namespace puzzlehand::baba
