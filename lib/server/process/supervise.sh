# Usage: sh supervise.sh SCRATCH_DIR COMMAND...
#
# Runs COMMAND until it exits or this script's stdin closes. The kernel closes that pipe however
# its owner dies, so even a SIGKILL leaves no orphan. SCRATCH_DIR, which may be "", is removed
# unless COMMAND succeeds.
# A line on stdin names a signal to pass on.
# Start it as the leader of a new process group: it ends that whole group on its way out.

scratch_dir=$1
shift

exec 3<&0
"$@" 3<&- &
child=$!
{
  while read -r signal <&3; do kill -s "$signal" "$child"; done
  kill -s KILL "$child"
} >/dev/null 2>&1 &

wait "$child" 2>/dev/null
status=$?

[ "$status" -eq 0 ] || [ -z "$scratch_dir" ] || rm -rf "$scratch_dir"
trap '' TERM
kill -s TERM 0
exit "$status"
