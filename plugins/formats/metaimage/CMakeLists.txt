lucivox_add_plugin(metaimage metaimage.json metaimage.cpp)
