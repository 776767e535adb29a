ferrule_add_application(selftest SOURCES main.cpp LIBRARIES ferrule_apps)
