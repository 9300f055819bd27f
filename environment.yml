# For a machine with no root or no apt:
#   conda env create -f environment.yml && conda activate lucivox && ./run test
name: lucivox
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  # Leave these three out for a build with no GPU back end.
  - cuda-nvcc
  - cuda-cudart-static
  - cuda-nvrtc
  - cli11
  - fmt
  - glm
  - nlohmann_json
  - tbb-devel
  - libpng
  - freetype
  - font-inter
  # Formats. ITK brings the DICOM, NIfTI and NRRD libraries.
  - libdeflate
  - isa-l
  - zlib
  - bzip2
  - liblzma-devel
  - lz4-c
  - liblzf
  - zstd
  - blosc
  - libitk-devel=5.4
  - libtiff
  - hdf5
  - pugixml
  # The viewer. QtAwesome brings its icon font.
  - glfw
  - imgui
  - libgl-devel
  - qtawesome
  - pip
  - pip: [glad2]
  # Tests, and jobs on many machines.
  - gtest
  - openmpi
