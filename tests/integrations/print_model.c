/* Loads a model with Assimp, as TrenchBroom and NetRadiant do. Prints a line for each triangle: its
 * material, its image or "-", whether it has texture coordinates, and its corners. */
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>

static void print_mesh(const struct aiMesh *mesh, const struct aiMaterial *material) {
    struct aiString name = {0}, image = {1, "-"};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &image);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        printf("%s %s %d", name.data, image.data, mesh->mTextureCoords[0] != NULL);
        for (unsigned i = 0; i < face->mNumIndices; i++) {
            struct aiVector3D at = mesh->mVertices[face->mIndices[i]];
            printf(" %.9g %.9g %.9g", (double)at.x, (double)at.y, (double)at.z);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    unsigned steps = aiProcess_Triangulate | aiProcess_PreTransformVertices;
    const struct aiScene *scene = argc == 2 ? aiImportFile(argv[1], steps) : NULL;
    if (!scene) {
        fprintf(stderr, "%s\n", aiGetErrorString());
        return 1;
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        print_mesh(scene->mMeshes[i], scene->mMaterials[scene->mMeshes[i]->mMaterialIndex]);
    aiReleaseImport(scene);
    return 0;
}
