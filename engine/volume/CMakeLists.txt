lucivox_add_library(volume volume io)
target_link_libraries(lucivox-volume PUBLIC lucivox::core glm::glm)
