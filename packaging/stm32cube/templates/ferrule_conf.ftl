[#ftl]
/* Ferrule's settings, as STM32CubeMX has them. Change them there. */
[#list SWIPdatas as mode]
[#list mode.defines![] as setting]
#define ${setting.name} ${setting.value}
[/#list]
[/#list]
