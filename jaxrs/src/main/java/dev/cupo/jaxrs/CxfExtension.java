package dev.cupo.jaxrs;

import java.util.List;
import java.util.Set;
import org.apache.cxf.endpoint.Server;
import org.apache.cxf.jaxrs.provider.ServerProviderFactory;
import org.apache.cxf.service.factory.AbstractServiceFactoryBean;
import org.apache.cxf.service.factory.FactoryBeanListener;

/** Adds {@link CupoFeature} to each REST endpoint of CXF, which loads no feature as a service. Public for CXF. */
public final class CxfExtension implements FactoryBeanListener {
    /** Spelt out, because a CXF that serves only SOAP lacks the class. */
    private static final String PROVIDERS = "org.apache.cxf.jaxrs.provider.ServerProviderFactory";

    @Override
    public void handleEvent(Event event, AbstractServiceFactoryBean factory, Object... arguments) {
        if (event == Event.SERVER_CREATED
                && arguments[0] instanceof Server server
                && server.getEndpoint().get(PROVIDERS) instanceof ServerProviderFactory providers
                && providers.getPostMatchContainerRequestFilters(Set.of()).stream()
                        .noneMatch(filter -> filter.getProvider() instanceof ResourceFilter)) {
            providers.setUserProviders(List.of(new CupoFeature()));
        }
    }
}
