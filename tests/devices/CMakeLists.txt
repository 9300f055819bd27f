add_library(test-devices STATIC every_device.cpp)
target_link_libraries(test-devices PUBLIC test-support lucivox::texture)
