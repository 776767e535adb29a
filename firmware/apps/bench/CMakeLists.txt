ferrule_add_application(bench SOURCES main.cpp LIBRARIES ferrule_apps)
