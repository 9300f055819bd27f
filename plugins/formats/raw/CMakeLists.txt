lucivox_add_plugin(raw raw.json raw.cpp)
