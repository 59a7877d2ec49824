filterClass: dev.cupo.openapi.SwaggerFilter
scannerClass: io.swagger.v3.jaxrs2.integration.JaxrsApplicationScanner
