# What an SLC extension gives a project. The input is every .slcc. $target has the chosen components'
# ids, and the features that the SDK and the part provide.
INDEX(.id) as $all
| def closure: (. + [$all[.[]].requires[]?.name | select(in($all))] | unique) as $next
    | if $next == . then . else $next | closure end;
[$target.components | unique | closure[] | $all[.] // error("no component \(.)")]
| ($target.features + [.[].provides[].name]) as $features
| def present: IN($features[]);
  def chosen: .[]? | select(all(.condition[]?; present) and (any(.unless[]?; present) | not));
(.[] | (.requires | chosen | .name | select(present | not) | error("\(.) is required")),
       (.conflicts | chosen | .name | select(present) | error("\(.) conflicts"))),
{
  files: [.[] | (.source, .config_file | chosen.path), (.include | chosen | .path + "/" + (.file_list | chosen.path))],
  sources: [.[].source | chosen.path],
  includes: [.[] | (.include | chosen.path), (.config_file | chosen.path | sub("/[^/]*$"; ""))] | unique,
  defines: [.[].define | chosen | "\(.name)=\(.value)"],
  cxx_flags: [.[].toolchain_settings | chosen | select(.option == "gcc_c++_compiler_option").value]
}
