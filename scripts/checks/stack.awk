# Reads objdump's listing of a linked Arm or RV32 image, assembly and C library included. It follows
# sp through each function, and joins the functions by their calls and tail calls.
#
# A call through a pointer is no edge of that graph. But within work that is wiped, it is taken to
# reach the deepest of the field routines, which are all that the kernels call that way.
BEGIN {
  FS = "\t"
  field_routines = "^ferrule_(montgomery|modular|p384|p521)_"
  conditions = "(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)"
}

function complain(message) {
  if (!said[message]++) print message
  failed = 1
}

function hex(digits,    value, i) {
  sub(/^0x/, "", digits)
  for (i = 1; i <= length(digits); ++i) {
    value = 16 * value + index("0123456789abcdef", substr(digits, i, 1)) - 1
  }
  return value
}

function signed(word) { return word >= 2 ^ 31 ? word - 2 ^ 32 : word }

# Of a list such as {r4, r5, lr} or {d8-d9}.
function list_size(text,    items, ends, i, size) {
  gsub(/.*\{|\}.*/, "", text)
  for (i = split(text, items, ", "); i > 0; --i) {
    split(items[i], ends, /-[a-z]/)
    size += (items[i] ~ /^d[0-9]/ ? 8 : 4) * (2 in ends ? ends[2] - substr(ends[1], 2) + 1 : 1)
  }
  return size
}

# A large frame's size is built in a register first.
function note_constant(operation, word, count,    value) {
  if (operation == "ldr" && word[2] == "[pc" && word[count] in literals) value = literals[word[count]]
  else if (operation ~ /^(movs|li)$/ && word[2] ~ /^-?[0-9]+$/) value = word[2]
  else if (operation == "lui") value = signed(hex(word[2]) * 4096)
  else if (operation == "lsls" && word[2] in constants) value = constants[word[2]] * 2 ^ word[3]
  else if (operation ~ /^addi?$/ && word[2] in constants && word[3] ~ /^-?[0-9]+$/) {
    value = constants[word[2]] + word[3]
  }
  if (value == "") delete constants[word[1]]
  else constants[word[1]] = value
}

# How far an instruction lowers sp.
function growth(operation, operands, word, count,    amount) {
  if (operation ~ /^v?push/ || operation ~ /^stmdb/ && word[1] == "sp!") return list_size(operands)
  if (operation ~ /^v?pop/ || operation ~ /^ldm/ && word[1] == "sp!") return -list_size(operands)
  if (operands ~ /\[sp, #-?[0-9]+\]!|\[sp\], #/) return -word[count]
  if (word[1] != "sp" || operation ~ /^(v?(st|ldm)|sw$|cmp|b)/) return 0
  amount = word[count] in constants ? constants[word[count]] : word[count]
  if (amount ~ /^-?[0-9]+$/ && (count == 2 || word[2] == "sp")) {
    if (operation ~ /^add/) return -amount
    if (operation ~ /^sub/) return amount
  }
  complain(names[here] " has a frame of variable size: " operation " " operands)
  return 0
}

function add_call(target, depth) {
  callees[here, ++call_count[here]] = target
  call_depths[here, call_count[here]] = depth
}

function follow_branch(operation, target, depth,    place, offset, is_call) {
  place = substr(target, 1, index(target, " ") - 1)
  offset = match(target, /\+0x[0-9a-f]+>$/) ? hex(substr(target, RSTART + 1, RLENGTH - 2)) : 0
  is_call = operation ~ "^(blx?" conditions "?|jal)$"
  target = sprintf("%.0f", hex(place) - offset)
  # Assembly has subroutines of its own, which take no stack.
  if (target != here || is_call && offset == 0 && depth != 0) add_call(target, depth)
  else if (!(place in depths_at)) depths_at[place] = depth
}

# Where nothing has yet branched to an instruction, sp is taken to be at its lowest.
function walk_function(    i, part, word, count, operation, operands, depth, change, falls_through) {
  falls_through = 1
  for (i = 1; i <= line_count; ++i) {
    split(lines[i], part)
    gsub(/[ :]/, "", part[1])
    operation = part[2]
    operands = part[3]
    if (!falls_through) depth = part[1] in depths_at ? depths_at[part[1]] : frames[here]
    falls_through = operation !~ /^(b|b\.[nw]|bx|j|jr|ret|tb[bh])$/ &&
      !(operation ~ /^(pop|ldmia|ldr|mov)(\.w)?$/ && operands ~ /^pc,|pc\}/)

    if (operation ~ /^(b|cb|j)/ && match(operands, /[0-9a-f]+ <.*>$/)) {
      follow_branch(operation, substr(operands, RSTART), depth)
    } else if (operation ~ /^(blx|jalr)/ || operation ~ /^(bx|jr)/ && operands != "lr") {
      add_call("pointer", depth)
    } else {
      sub(/ # .*/, "", operands)
      count = split(operands, word, /, #?|,/)
      if (operation == "ldr" && match(part[4], /\([0-9a-f]+/)) {
        word[++count] = substr(part[4], RSTART + 1, RLENGTH - 1)
      }
      change = operands ~ /sp|\{/ ? growth(operation, operands, word, count) : 0
      if (change > 0 || operation !~ conditions "(\\.w)?$") depth += change
      if (depth > frames[here]) frames[here] = depth
      note_constant(operation, word, count)
    }
  }
  line_count = 0
  split("", constants)
  split("", depths_at)
  split("", literals)
}

function find_cycles(caller,    i, callee, j, chain) {
  path[++path_size] = caller
  states[caller] = path_size
  for (i = 1; i <= call_count[caller]; ++i) {
    callee = callees[caller, i]
    if (!(callee in states)) find_cycles(callee)
    if (states[callee] == "done") continue
    chain = ""
    for (j = states[callee]; j <= path_size; ++j) chain = chain names[path[j]] " -> "
    complain("recursion: " chain names[callee])
  }
  states[caller] = "done"
  --path_size
}

# How deep a function and its callees can leave anything. What they wipe themselves does not count.
function dirty_depth(caller,    i, callee, depth, deepest) {
  if (caller in dirty) return dirty[caller]
  deepest = frames[caller]
  for (i = 1; i <= call_count[caller]; ++i) {
    callee = callees[caller, i]
    if (names[callee] ~ /(run_in|wipe)_own_frame/ && names[caller] !~ /run_in_own_frame/) continue
    depth = call_depths[caller, i] + dirty_depth(callee)
    if (depth > deepest) deepest = depth
  }
  return dirty[caller] = deepest
}

# A wipe that is a tail call starts higher than the work did, so both are counted from the caller.
# A wipe that follows no run_in_own_frame() is for all that its caller calls.
function check_wipes(caller,    i, callee, reached, wiped) {
  reached = dirty_depth(caller)
  for (i = 1; i <= call_count[caller]; ++i) {
    callee = callees[caller, i]
    if (names[callee] ~ /run_in_own_frame/) reached = call_depths[caller, i] + dirty_depth(callee)
    if (names[callee] !~ /wipe_own_frame/) continue
    wiped = call_depths[caller, i] + frames[callee]
    if (reached <= wiped) continue
    complain(names[caller] " wipes " wiped " bytes of stack, but can reach " reached)
  }
}

/^[0-9a-f]+ <.*>:$/ {
  walk_function()
  here = sprintf("%.0f", hex(substr($0, 1, index($0, " ") - 1)))
  names[here] = substr($0, index($0, "<") + 1)
  sub(/>:$/, "", names[here])
  functions[++function_count] = here
  next
}

$2 == ".word" { gsub(/[ :]/, "", $1); literals[$1] = signed(hex($3)); next }
$2 ~ /^[a-z]/ { lines[++line_count] = $0 }

END {
  walk_function()
  if (function_count == 0) complain("there is no code to check")
  for (f = 1; f <= function_count; ++f) if (!(functions[f] in states)) find_cycles(functions[f])
  if (failed) exit 1
  for (f = 1; f <= function_count; ++f) {
    if (names[functions[f]] ~ field_routines && dirty_depth(functions[f]) > frames["pointer"]) {
      frames["pointer"] = dirty_depth(functions[f])
    }
  }
  delete dirty["pointer"]
  for (f = 1; f <= function_count; ++f) check_wipes(functions[f])
  exit failed
}
