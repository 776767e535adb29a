# What a CMSIS-Pack gives a project, by the Open-CMSIS-Pack specification. The input is the .pdsc as
# JSON. $target has Dname, Tcompiler and Toptions, and the Csub of each chosen component.
def list: if type == "array" then .[] else values end;
def like($pattern): test("^" + ($pattern | gsub("\\*"; ".*") | gsub("\\?"; ".")) + "$");

.package as $pack
| def holds($id):
    def matches: all(to_entries[]; .key as $key | .value as $value |
      if $key == "@condition" then holds($value)
      elif $key == "@Csub" then any($target.components[]; . == $value)
      elif $key == "@Dvendor" then ($value == "STMicroelectronics:13") == ($target.Dname | test("^STM32"))
      elif $key == "@Cclass" then $value == $pack.components.bundle["@Cclass"]
      elif $key == "@Cgroup" then any($pack.components.bundle.component[]; .["@Cgroup"] == $value)
      else ($target[$key[1:]] // "") | like($value) end);
    (first($pack.conditions.condition[] | select(.["@id"] == $id)) // error("no condition \($id)"))
    | all(.require | list; matches) and (any(.deny | list; matches) | not)
      and (.accept == null or any(.accept | list; matches));
[$target.components[] as $name
  | first($pack.components.bundle.component[] | select(.["@Csub"] == $name)) // error("no component \($name)")
  | if holds(.["@condition"]) then .files.file | list else error("\($name) is not available") end]
| {
  files: map(select(.["@category"] != "include")["@name"]),
  sources: map(select(.["@category"] == "source")["@name"]),
  includes: map(if .["@category"] == "include" then .["@name"]
    else select(.["@category"] == "header") | .["@path"] // (.["@name"] | sub("[^/]*$"; "")) end) | unique
}
