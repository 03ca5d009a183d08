# Ends the processes that one gateway started, even when that gateway was killed outright.
# It reads "watch GROUP" and "end GROUP MARK [GROUP...]" lines, and ends the rest when its input ends.
# $1 starts every mark of this gateway.
trap '' HUP INT TERM

# A descendant that left its process group still carries the mark in its environment (Linux only).
marked() {
  grep -lsz "^PATCHBAY_CHILD=$1" /proc/[0-9]*/environ | cut -d/ -f3
}

# Signals the groups in $2 and the processes marked $3. Fails if there are none.
signal() {
  found=1
  for group in $2; do kill -s "$1" -- "-$group" && found=0; done
  for process in $(marked "$3"); do kill -s "$1" "$process" && found=0; done
  return $found
}

end() {
  signal TERM "$1" "$2" || return 0
  for pause in 0.02 0.03 0.05 0.1 0.3 0.5 0.5 0.5; do
    sleep $pause
    signal 0 "$1" "$2" || return 0
  done
  signal KILL "$1" "$2"
}

groups=' '
while read -r verb group mark others; do
  case $verb in
    watch) groups="$groups$group " ;;
    end)
      case $groups in *" $group "*) groups="${groups%% $group *} ${groups#* $group }" ;; esac
      end "$group $others" "$mark" &
      ;;
  esac
done
end "$groups" "$1"
wait
