package dev.cupo.jakartaee;

import dev.cupo.http.RefusedException;
import jakarta.ejb.ApplicationException;

/** A refusal that leaves an EJB as it is. The container would otherwise wrap it, log it and discard the bean. */
@ApplicationException(rollback = true)
final class BeanRefusal extends RefusedException {
    BeanRefusal(RefusedException refusal) {
        super(refusal);
    }

    static void translating(Runnable demand) {
        try {
            demand.run();
        } catch (RefusedException refusal) {
            throw new BeanRefusal(refusal);
        }
    }
}
