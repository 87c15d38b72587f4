FROM python:3.12-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
# Models and compiled kernels go into the volume, where all containers share them and new ones find them.
ENV QUILTWORK_HOME=/data HF_HOME=/data/models NUMBA_CACHE_DIR=/data/cache

# The ordinary torch would bring gigabytes of CUDA.
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch
COPY . /source
RUN pip install "/source[fasttext]" \
    && useradd --create-home --uid 1000 quiltwork \
    && install -d -o quiltwork -m 700 /data

USER quiltwork
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["quiltwork"]
CMD ["serve", "--host", "0.0.0.0"]
