dev.cupo.jaxrs.CupoFeature
