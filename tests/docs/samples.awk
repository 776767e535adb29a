# Writes the C and C++ samples of Markdown pages into the current folder, as sources.
#   A sample that begins a line with #include is a whole file: whole-N.c or whole-N.cpp.
#   Any other goes into fragments.cpp, where it may use the names that given.hpp declares. Its lines
#   are a function's body, unless it defines a function itself.
# Messages from the compiler name the page and its line.
BEGIN { print "#include \"given.hpp\"" >"fragments.cpp" }

/^ *```(c|cpp)$/ {
  language = $1; sub(/^`+/, "", language)
  place = sprintf("#line %d \"%s\"\n", FNR + 1, FILENAME)
  text = ""; is_whole = 0; has_function = 0
  next
}

language && /^ *```$/ { ++count; write(); language = ""; next }

language {
  text = text $0 "\n"
  if (/^#include/) is_whole = 1
  if (/^[A-Za-z].*\) \{$/ && !/^(for|while|if|switch) / || /^(struct|namespace) /) has_function = 1
}

function write(    file, page) {
  if (is_whole || language == "c") {
    file = "whole-" count "." language
    printf "%s%s", place, text >file
    close(file)
    return
  }
  page = FILENAME; sub(/.*\//, "", page); sub(/\.md$/, "", page); gsub(/-/, "_", page)
  printf "namespace given::page_%s::sample_%d {\n", page, count >"fragments.cpp"
  printf "%s\n%s%s", has_function ? "" : "Status sample() {", place, text >"fragments.cpp"
  printf "%s}\n", has_function ? "" : "return Status::ok; }" >"fragments.cpp"
}
