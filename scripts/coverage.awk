# Reads "src/LAYER/FILE LINE COUNT". A line of a header or a template comes several times, and has
# run if any of them has. Fails unless both layers reach `least` percent.
{ runs[$1, $2] += $3 }

function text_at(path, number,    count, line) {
  while (count++ < number) getline line <(root "/" path)
  close(root "/" path)
  sub(/^ +/, "", line)
  return line
}

END {
  in_order = "sort -t : -k 1,1 -k 2,2n"
  for (key in runs) {
    split(key, place, SUBSEP)
    layer = substr(place[1], 1, 7)
    ++lines[layer]
    if (runs[key] > 0) ++covered[layer]
    else if (lists_missed) print place[1] ":" place[2] ": " text_at(place[1], place[2]) | in_order
  }
  close(in_order)
  split("src/pki src/tls", layers)
  for (i = 1; i in layers; ++i) {
    layer = layers[i]
    percent = lines[layer] ? 100 * covered[layer] / lines[layer] : 0
    printf "%s: %d of %d lines, %.1f%%%s\n", layer, covered[layer], lines[layer],
      int(10 * percent) / 10, percent < least ? ", which is below " least "%" : ""
    if (percent < least) status = 1
  }
  exit status
}
