# shellcheck shell=bash
load ../support/common

manual_pages() {
  find "$FERRULE_ROOT" -path "$FERRULE_ROOT/build" -prune -o -path "$FERRULE_ROOT/dist" -prune -o \
    -name '*.md' -print | sort
}
