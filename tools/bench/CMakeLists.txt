lucivox_add_subdirectories(.)
