# awk -f figures.awk FIGURES PAGE: prints the Markdown page with fresh figures in its tables.
#
# A line of FIGURES is a column's heading, a name and a figure, between tabs. In a table that starts
# with "Row", the first cell is the name. In one that starts with "Algorithm", each figure follows
# its name in backticks, where * matches anything and gives the largest. A column that FIGURES
# lacks stays as it is.
#
# lists_every_row=1   Fail unless the page gives the stack of every row.
# stacks=raise        Keep a figure of stack unless a larger one is measured.
# only_types=1        Print only the names in the Workspace column.
BEGIN { FS = "\t"; peers = "^(wolfSSL|Mbed TLS|OpenSSL)$" }

FILENAME == ARGV[1] {
  if ($1 != "Stack" || $3 + 0 > figures[$1, $2] + 0) figures[$1, $2] = $3
  headings[$1] = 1
  if ($1 == "Stack") rows[$2] = 1
  next
}

function complain(message) {
  print FILENAME ": " message > "/dev/stderr"
  failed = 1
}

function with_commas(number,    text, tail) {
  text = sprintf("%.0f", number)
  for (tail = ""; length(text) > 3; text = substr(text, 1, length(text) - 3)) {
    tail = "," substr(text, length(text) - 2) tail
  }
  return text tail
}

function figure(heading, name) {
  if (!((heading, name) in figures)) complain("nothing measures " heading " of " name)
  return figures[heading, name]
}

function largest_stack(pattern, given,    expression, row, most) {
  if (stacks == "raise") most = given
  expression = "^" pattern "$"
  gsub(/\*/, ".*", expression)
  for (row in rows) {
    if (row !~ expression) continue
    listed[row] = 1
    if (figures["Stack", row] + 0 > most) most = figures["Stack", row] + 0
  }
  if (!most) complain("no row matches " pattern)
  return most
}

function named_figures(heading, cell,    done, name, given) {
  while (match(cell, /`[^`]+` [0-9]([0-9,]*[0-9])?/)) {
    name = substr(cell, RSTART + 1)
    name = substr(name, 1, index(name, "`") - 1)
    given = number(substr(cell, RSTART + length(name) + 3, RLENGTH - length(name) - 3))
    done = done substr(cell, 1, RSTART) name "` "
    cell = substr(cell, RSTART + RLENGTH)
    if (only_types) {
      if (heading == "Workspace") print name
    } else {
      done = done with_commas(heading == "Stack" ? largest_stack(name, given) : figure(heading, name))
    }
  }
  return done cell
}

function number(cell) {
  gsub(/,/, "", cell)
  return cell + 0
}

# The fastest peer's figure over the row's own.
function speed_up(    i, least) {
  for (i = 4; i < count; ++i) {
    if (columns[i] !~ peers || !number(cells[i])) continue
    if (!least || number(cells[i]) < least) least = number(cells[i])
  }
  return least ? sprintf("%.2f", least / number(cells[3])) : ""
}

function row_figure(heading, cell,    value) {
  if (heading == "Speed-up") return speed_up()
  if (!(heading in headings)) return cell
  if (heading ~ peers && !((heading, cells[2]) in figures)) return ""
  value = figure(heading, cells[2])
  if (value >= 10000 || heading ~ /^(Cycles|Flash|RAM|Stack)$/ || columns[3] == "Nanoseconds") {
    return with_commas(value)
  }
  return sprintf("%.1f", value)
}

!/^\|/ { table = "" }

/^\|/ && table == "" {
  split($0, columns, / *\| */)
  table = columns[2]
  heading_line = FNR
}

(table == "Row" || table == "Algorithm") && FNR > heading_line + 1 {
  count = split($0, cells, / *\| */)
  $0 = "| " cells[2] " |"
  for (i = 3; i < count; ++i) {
    cell = cells[i]
    if (table == "Row") cell = cells[i] = row_figure(columns[i], cell)
    else if (columns[i] in headings && columns[i] ~ /^(Stack|Workspace)$/ || only_types) {
      cell = named_figures(columns[i], cell)
    }
    $0 = $0 (cell == "" ? "" : " " cell) " |"
  }
}

!only_types { print }

END {
  if (lists_every_row) for (row in rows) if (!(row in listed)) complain("the row " row " is not listed")
  exit failed
}
