#include "firmware/apps/apps.hpp"

int main() { return ferrule::app::run_selftest(ferrule::app::chosen_format()); }
