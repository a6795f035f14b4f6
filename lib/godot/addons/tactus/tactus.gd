class_name Tactus
extends Object
## The constants of Tactus, its clock and its last error.
##
## Times are seconds. A call that fails logs its cause as an error, and changes nothing.

enum State { STOPPED, PAUSED, PLAYING, LISTENING, LOCKED, COASTING, SILENT }
enum Event { BEAT, BAR, DIVISION, CUE, STATE, JUMP, END, MEDIA }
enum Lock { CONNECTING, SYNCING, LOCKED, HOLDING }
enum At { ONCE, BEAT, BAR }
enum Argument { NUMBER, INTEGER, TEXT }
enum Note { TAP, HOLD, ROLL, MINE }
enum Colour { NONE, DON, KAT }
enum Outcome { PENDING, HOLDING, HIT, DROPPED, MISS, AVOIDED, EXPLODED }
enum Rewind { KEEP, REJUDGE }
enum Tick { BEAT, BAR, DIVISION }
enum Layout { FALLING, SIDE_SCROLLING, FAN }
enum WaveUnit { HERTZ, PER_BEAT }

## The cause of the latest failure, in one line that is fit to show.
static var last_error := ""


## The clock of stamps and due times.
static func now() -> float:
	return TactusNative.invoke("now")


static func version() -> String:
	return TactusNative.invoke("version")
